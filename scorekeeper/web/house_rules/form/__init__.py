"""The form of the house rules editor. rules_form.py joins the other parts."""
