// The server has stored this file. Taking it out of the uploader frees Streamlit's copy in memory.
export default function ({ data: { name } }) {
  const buttons = document.querySelectorAll(".st-key-file button");
  [...buttons].find((button) => button.ariaLabel === `Remove ${name}`)?.click();
}
