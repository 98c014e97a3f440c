#!/bin/sh
set -e
mkdir -p m4
echo "m4_define([window_version], [$(cat VERSION)])" > version.m4
echo "libwindow_a_SOURCES =" src/*.c > sources.am
autoreconf -i
