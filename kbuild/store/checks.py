"""Checking an export, under the name that the manual gives."""

from kbuild.checks import check_export

__all__ = ["check_export"]
