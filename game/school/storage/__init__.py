"""The database: its tables, upgrades, backups and the one way in which rows are merged."""
