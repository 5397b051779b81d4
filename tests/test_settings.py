import pytest

from bot.settings import load_settings, save_token


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "SHARD_COUNT", "SHARD_IDS"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line", ["DISCORD_TOKEN=abc", 'export discord_token = "abc" # mine', "DISCORD_TOKEN=Bot abc "])
def test_an_env_file_is_read_however_it_was_saved(tmp_path, encoding, line):
    (tmp_path / ".env").write_bytes(f"{line}\r\nSHARD_COUNT=4\r\nSHARD_IDS=0, 1\r\nOTHER=1\r\n".encode(encoding))
    settings = load_settings()
    assert (settings.token(), settings.shard_ids) == ("abc", (0, 1))
    assert "abc" not in repr(settings)


def test_saving_a_token_keeps_the_other_settings(tmp_path):
    (tmp_path / ".env").write_text("SHARD_COUNT=4")
    save_token("abc")
    assert (load_settings().token(), load_settings().shard_count) == ("abc", 4)
