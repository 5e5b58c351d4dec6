"""One visitor's state, the events that change it, and what each kind of event does. `scenes/update.py` joins them."""
