"""One file of queries for each subject, in SQL that suits SQLite and PostgreSQL alike."""
