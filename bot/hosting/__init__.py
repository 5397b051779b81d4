"""What a host uses: the doctor, the database commands and the metrics server."""
