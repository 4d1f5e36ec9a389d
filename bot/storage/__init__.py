"""Connections, migrations and queries, in SQL that suits SQLite and PostgreSQL alike."""
