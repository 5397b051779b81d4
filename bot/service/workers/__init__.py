"""Work that would hold up the event loop, done in processes of low priority. Threads would share its one lock."""
