"""What the desk's pages share: controls, questions, the file picker and the progress bar."""
