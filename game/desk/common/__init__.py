"""What the desk's pages share: items, layouts, dialogs, and pickers of files and players."""
