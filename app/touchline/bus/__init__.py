"""Job slots and fan-out between the server and its workers."""
