// A pasted review is explained at once, as if Ctrl+Enter had followed the paste.
export default function () {
  document.onpaste = ({ target }) => {
    if (!target.matches?.(".st-key-text textarea")) return;
    const submit = new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true });
    setTimeout(() => target.dispatchEvent(submit));
  };
}
