"""The guided path of each lesson. tests/scenes/test_lessons.py holds each step's claim at that step's settings."""
