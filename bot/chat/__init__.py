"""The Discord side: thin commands, one component router, one error reporter."""
