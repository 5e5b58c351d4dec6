"""What the pages share: settings and links, the data panel, the live scene and its figures."""
