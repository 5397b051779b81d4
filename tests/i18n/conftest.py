from tests.chat.conftest import ann, bob, server

__all__ = ["ann", "bob", "server"]
