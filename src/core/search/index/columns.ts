type Column = Uint8Array | Int32Array | Uint32Array | Float32Array | Float64Array

/** `column` itself, or a longer copy when `size` does not fit. It grows by a quarter, since memory is the scarcer. */
export function withRoom<C extends Column>(column: C, size: number): C {
  if (size <= column.length) return column
  const longer = new (column.constructor as new (size: number) => C)(size + (size >> 2) + 16)
  longer.set(column)
  return longer
}
