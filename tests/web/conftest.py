from tests.client.conftest import every_text_exists, open_window  # noqa: F401
