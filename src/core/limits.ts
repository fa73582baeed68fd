const MB = 1024 * 1024

/** Input past one of these is refused whole; nothing is cut. Lengths are in characters, sizes in bytes. */
export const LIMITS = {
  id: 500,
  line: 2_000,
  text: 1_000_000,
  list: 2_000,
  /** Past these two a series of earlier versions is thinned, not refused. */
  versions: 100,
  versionsText: 300_000,
  /** As milliseconds, past the year 9999. */
  stamp: 2 ** 48,
  stickerSize: 2 * MB,
  avatarSize: 32 * MB,
  requestSize: 96 * MB,
  importSize: 4096 * MB,
  /** Only an export of our own may be this large. */
  uploadSize: 32_768 * MB,
  unpackedSize: 1024 * MB,
  /** One conversation of a chat export, which is read whole. */
  chatSize: 32 * MB,
  unpackedFiles: 200_000,
} as const
