package dev.sidecar.workspace.text;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.stream.Stream;

/** How a file stores its text. Only a byte order mark selects anything but UTF-8. */
enum Encoding {
  UTF8_WITH_BOM(UTF_8, "efbbbf"),
  UTF16_LITTLE_ENDIAN(UTF_16LE, "fffe"),
  UTF16_BIG_ENDIAN(UTF_16BE, "feff"),
  UTF8(UTF_8, "");

  static final int LONGEST_MARK = 3;

  final Charset charset;
  private final String markInHex;

  Encoding(Charset charset, String markInHex) {
    this.charset = charset;
    this.markInHex = markInHex;
  }

  static Encoding of(byte[] start) {
    String hex = HexFormat.of().formatHex(start, 0, Math.min(start.length, LONGEST_MARK));
    return Stream.of(values())
        .filter(encoding -> hex.startsWith(encoding.markInHex))
        .findFirst()
        .orElseThrow();
  }

  byte[] mark() {
    return HexFormat.of().parseHex(markInHex);
  }
}
