"""The tables, a module for each subject. `db.tables` gathers them."""
