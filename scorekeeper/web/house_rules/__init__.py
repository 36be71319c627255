"""The pages that edit, save and share house rules."""
