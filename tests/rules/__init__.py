import pytest

pytest.register_assert_rewrite("tests.rules.conformance", "tests.rules.twins")
