from tests.chat.conftest import admin, ann, bob, server

__all__ = ["admin", "ann", "bob", "server"]
