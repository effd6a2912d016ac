#!/bin/sh
exec python3 tests/app/test_command_line.py "$BUILD/topple"
