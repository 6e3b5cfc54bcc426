from tests.client.conftest import every_text_exists  # noqa: F401
