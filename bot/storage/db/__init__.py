"""The machinery under the queries: connections, the schema, backups and claims."""
