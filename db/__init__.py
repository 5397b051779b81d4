"""Storage: the engine, the tables and the queries. Plain records in and out."""
