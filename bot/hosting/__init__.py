"""What a host uses: the running bot, the doctor, the database commands and the metrics server."""
