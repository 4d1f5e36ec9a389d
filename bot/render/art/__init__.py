"""The script that draws cards_images/. The bot itself only reads the files."""
