"""Make an emulator's golden snapshot: the state that every episode starts from."""
