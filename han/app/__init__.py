"""The web app: its routes, a folder for each page, and what the pages share."""
