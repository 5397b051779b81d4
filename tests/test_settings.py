import pytest

from bot.exits import Fatal
from bot.settings.settings import Settings, load_settings, save_token


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line", ["DISCORD_TOKEN=abc", 'export discord_token = "abc" # mine', "DISCORD_TOKEN=Bot abc "])
def test_an_env_file_is_read_however_it_was_saved(tmp_path, encoding, line):
    (tmp_path / ".env").write_bytes(f"{line}\r\nSHARD_COUNT=4\r\nSHARD_IDS=0, 1\r\nOTHER=1\r\n".encode(encoding))
    settings = load_settings()
    assert settings.token() == "abc"
    assert settings.shard_ids == (0, 1)
    assert "abc" not in repr(settings)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ["SHARD_COUNT=4", "DISCORD_TOKEN=old\r\nSHARD_COUNT=4\r\n"])
def test_saving_a_token_keeps_the_other_settings(tmp_path, text, encoding):
    (tmp_path / ".env").write_bytes(text.encode(encoding))
    save_token("abc")
    assert load_settings().sources.warnings == []
    assert load_settings().token() == "abc"
    assert load_settings().shard_count == 4


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("DATABASE_URL=sqlite:///Xq.db\r\n".encode("utf-16-le"), "encoding"),
        ("DATABASE_URL=sqlite:///Xq.db\r\n".encode("utf-16"), "encoding"),
        ("DATABASE_URL=sqlite:///Xqé.db".encode("cp1252"), "encoding"),
        (b'DATABASE_URL="sqlite:///Xq.db\nSHARD_COUNT=2', "close any quote"),
        (b'OTHER="Xq\nDATABASE_URL=sqlite:///x.db\nLAST=1"', "runs on into DATABASE_URL"),
        (b"DISCORD_TOKEN=XqDATABASE_URL=sqlite:///x.db", "runs on into DATABASE_URL"),
        (b"DATABASE_URL: sqlite:///Xq.db", "NAME=value"),
        (b"DATABASE_URL:sqlite:///Xq.db", "NAME=value"),
        (b"set DATABASE_URL=sqlite:///Xq.db", "NAME=value"),
        (b'$env:DATABASE_URL="sqlite:///Xq.db"', "NAME=value"),
        (b"postgres://me:Xq@db.example/games?sslmode=require", "NAME=value"),
        (b"Xq.a.token", "NAME=value"),
        (rb'DATABASE_URL="sqlite:///C:\bot\Xq.db"', "backslash"),
        (b"DATABASE_URL=${Xq}", "not set"),
    ],
)
def test_a_line_that_cannot_be_read_is_named_and_not_shown(tmp_path, rest, cause):
    (tmp_path / ".env").write_bytes(b"DISCORD_TOKEN=abc\r\n\r\n" + rest)
    with pytest.raises(Fatal, match=f"Line 3 of .*{cause}") as refusal:
        load_settings()
    assert refusal.value.code == 78
    assert "Xq" not in str(refusal.value)


def test_utf_8_added_to_a_utf_16_file_is_refused(tmp_path):
    (tmp_path / ".env").write_bytes("DISCORD_TOKEN=abc\r\n".encode("utf-16") + b"DATABASE_URL=sqlite:///x.db\r\n")
    with pytest.raises(Fatal, match="Line 2 of"):
        load_settings()


@pytest.mark.parametrize("quotes", ['""', "''", "“”", "  "])
def test_quotes_that_docker_keeps_are_removed(monkeypatch, quotes):
    for name, value in (("DATABASE_URL", "sqlite:///x.db"), ("METRICS_PORT", "9100"), ("WEB_URL", "")):
        monkeypatch.setenv(name, value.join(quotes))
    settings = load_settings()
    assert settings.database_url == "sqlite:///x.db"
    assert settings.metrics_port == 9100
    assert settings.web_url is None


def test_each_setting_knows_where_it_came_from(tmp_path, monkeypatch):
    assert load_settings().origin("DATABASE_URL") == "the default, since DATABASE_URL is not set"
    (tmp_path / ".env").write_bytes(b"# caf\xe9\n\nDATABASE_URL=sqlite:///${FILE}\n")
    monkeypatch.setenv("FILE", "x.db")
    assert load_settings().database_url == "sqlite:///x.db"
    assert load_settings().origin("DATABASE_URL") == "DATABASE_URL from line 3 of .env"
    assert load_settings().sources.warnings == []
    monkeypatch.setenv("DATABASE_URL", "sqlite:///y.db")
    assert load_settings().database_url == "sqlite:///y.db"
    assert load_settings().sources.warnings == ["DATABASE_URL in the environment overrides line 3 of .env."]


@pytest.mark.parametrize(
    ("file", "text", "warning"),
    [
        (".env", "DATABSE_URL=Xq", "Did you mean DATABASE_URL?"),
        (".env", "DISCORD_BOT_TOKEN=Xq", "Did you mean DISCORD_TOKEN?"),
        (".env", "Xq=", "line 1 of .env is not one of the bot's settings"),
        (".env", "DATABASE_URL=Xq\nDATABASE_URL=", "line 2 of .env overrides line 1"),
        (".env", "WEB_PORT=8000", "WEB_URL is not set"),
        (".env.txt", "DATABASE_URL=Xq", "Name it .env"),
    ],
)
def test_what_is_written_to_no_effect_gets_a_warning(tmp_path, file, text, warning):
    (tmp_path / file).write_text(text)
    (said,) = load_settings().sources.warnings
    assert warning in said
    assert "Xq" not in said


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", 'sqlite:///Xq.db"'),
        ("DISCORD_PROXY", "socks5://me:Xq@127.0.0.1:1080"),
        ("DISCORD_PROXY", "http://me:Xq"),
        ("DISCORD_API_URL", "http://me:1/Xq@127.0.0.1/"),
        ("WEB_URL", "https://games.example/?key=Xq"),
        ("WEB_URL", "Xq.example"),
        ("WEB_HOST", "https://Xq.example"),
        ("METRICS_PORT", "Xq"),
    ],
)
def test_a_bad_value_is_refused_by_name_and_place_alone(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(Fatal, match=f"{name}, from the environment: ") as refusal:
        load_settings()
    assert "Xq" not in str(refusal.value)
