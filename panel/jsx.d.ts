// The return type of every component, without an import in each file.
declare namespace JSX {
  type Element = import('preact').JSX.Element
}
