"""The ways to show a scene other than running `app.py` yourself."""
