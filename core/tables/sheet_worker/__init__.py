"""The program that opens a workbook, in a process of its own with a cap on memory and time.

A library allocates each sheet's whole rectangle, so a file of a few bytes can ask for gigabytes, and it may abort when
they are refused. This folder imports nothing from the rest of Fitscope, so that it starts at once. `__main__` reads one
pickled request, and writes pickled pairs of a subject and a value as it goes. Each format has a `Book` of its own.
"""
