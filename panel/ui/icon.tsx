const ring = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`
const box = (x: number, y: number, w: number, h: number): string =>
  `M${x + 2} ${y}h${w - 4}q2 0 2 2v${h - 4}q0 2-2 2h${4 - w}q-2 0-2-2v${4 - h}q0-2 2-2`

/** Strokes on a 24 by 24 grid. */
const PATHS = {
  archive: `${box(3, 4, 18, 5)}M5 9v9q0 2 2 2h10q2 0 2-2V9M10 13h4`,
  book: 'M12 7Q9 4 3 5v13q6-1 9 2q3-3 9-2V5q-6-1-9 2v13',
  calendar: `${box(4, 5, 16, 15)}M4 10h16M8 3v4M16 3v4`,
  card: `${box(4, 3, 16, 18)}${ring(12, 10, 2.5)}M8 17q4-4 8 0`,

  check: 'M5 12.5l4.5 4.5L19 7',
  clock: `${ring(12, 12, 8.5)}M12 7v5l3 2`,
  close: 'M6 6l12 12M18 6L6 18',
  copy: `${box(8, 8, 12, 12)}M16 5q0-1-1-1H6Q4 4 4 6v9q0 1 1 1`,
  desk: 'M3 13l3-8h12l3 8v4q0 2-2 2H5q-2 0-2-2zh5l1 3h6l1-3h5',
  diary: `${box(5, 3, 15, 18)}M3 8h4M3 16h4M11 8h5M11 12h3`,
  down: 'M6 9l6 6 6-6',
  download: 'M12 4v11M7 11l5 5 5-5M5 20h14',
  edit: 'M4 20l1-5L16 4l4 4L9 19zM13 7l4 4',
  expand: 'M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6',
  eye: `M2 12q10-14 20 0q-10 14-20 0${ring(12, 12, 2.5)}`,
  file: 'M14 3H7Q5 3 5 5v14q0 2 2 2h10q2 0 2-2V8zv5h5',
  filter: 'M4 7h16M7 12h10M10 17h4',
  grip: [6, 12, 18].map((y) => ring(9, y, 0.5) + ring(15, y, 0.5)).join(''),
  help: `${ring(12, 12, 9)}M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2Q12 12.4 12 13.5M12 16.8v.2`,
  home: 'M4 11l8-7 8 7v7q0 2-2 2h-3v-6H9v6H6q-2 0-2-2z',
  left: 'M15 6l-6 6 6 6',
  library: 'M4 4h4v16H4zM8 7h4v13H8M14 7l4-1 3 13-4 1z',

  memory: 'M12 20C-2 11 6 0 12 8c6-8 14 3 0 12',

  more: [5, 12, 19].map((x) => ring(x, 12, 0.8)).join(''),
  pause: 'M8 5v14M16 5v14',
  people: `${ring(9, 8, 3.5)}M3 20q0-6 6-6t6 6M16 5q4 3 0 6M18 14.5q3 1.5 3 5.5`,
  pin: 'M8 4h8M9.5 4v6L6 15h12l-3.5-5V4M12 15v6',
  play: 'M7 4l13 8-13 8z',
  plus: 'M12 5v14M5 12h14',
  refresh: 'M20 12a8 8 0 1 1-2.5-5.8L20 9M20 4v5h-5',
  reset: `M4 9V6q0-2 2-2h3m6 0h3q2 0 2 2v3m0 6v3q0 2-2 2h-3m-6 0H6q-2 0-2-2v-3${ring(12, 12, 2)}`,
  right: 'M9 6l6 6-6 6',
  search: `${ring(11, 11, 6.5)}M16 16l4.5 4.5`,
  settings: `M4 7h9M18 7h2M4 17h2M11 17h9${ring(15.5, 7, 2.5)}${ring(8.5, 17, 2.5)}`,
  shield: 'M12 3l8 3v5q0 7-8 10q-8-3-8-10V6z',
  sparkle: 'M12 3q1 8 9 9q-8 1-9 9q-1-8-9-9q8-1 9-9',
  stars: `${ring(6, 17, 2)}${ring(10, 6, 2)}${ring(19, 13, 2)}M6.7 15l2.6-7M11.7 7.3l5.7 4.4`,
  sticker: `${ring(12, 12, 9)}M8 14q4 4 8 0M9 9.5v.5M15 9.5v.5`,
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5',
  undo: 'M8 4L4 8l4 4M4 8h10a6 6 0 0 1 0 12H8',
  up: 'M6 15l6-6 6 6',
  upload: 'M12 16V5M7 9l5-5 5 5M5 20h14',
  warning: 'M12 4l9.5 16h-19zM12 10v4M12 17v.2',
}

export type IconName = keyof typeof PATHS

export function Icon({ name, size = 16 }: { name: IconName; size?: number }): JSX.Element {
  return (
    <svg
      viewBox="0 0 24 24"
      width={size}
      height={size}
      fill="none"
      stroke="currentColor"
      stroke-width="1.7"
      stroke-linecap="round"
      stroke-linejoin="round"
      style={{ flex: 'none' }}
      aria-hidden="true"
    >
      <path d={PATHS[name]} />
    </svg>
  )
}
