"""The list of tables, and the house tables that keep it supplied."""
