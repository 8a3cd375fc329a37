import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';

/** Enough that the Tab key and a quick scroll always find the next row there. */
const SPARE_ROWS = 3;

interface GridProps<Item> {
  items: Item[];
  /** An `<li>` with a key. All must be equally high. */
  draw: (item: Item, index: number) => VNode;
  onNearEnd: () => void;
}

const FIRST_WINDOW = { columns: 1, rowHeight: 0, firstRow: 0, endRow: 1 };

function windowOn(grid: HTMLElement): typeof FIRST_WINDOW {
  const { gridTemplateColumns, rowGap } = getComputedStyle(grid);
  const cardHeight = grid.firstElementChild?.getBoundingClientRect().height;
  if (!cardHeight) return FIRST_WINDOW;
  const rowHeight = cardHeight + parseFloat(rowGap);
  const above = Math.max(0, -grid.getBoundingClientRect().top);
  return {
    columns: gridTemplateColumns.split(' ').length,
    rowHeight,
    firstRow: Math.max(0, Math.floor(above / rowHeight) - SPARE_ROWS),
    endRow: Math.ceil((above + innerHeight) / rowHeight) + SPARE_ROWS,
  };
}

/** Draws only the rows near the screen, so that thousands of files cost no more than dozens. */
export function Grid<Item>({ items, draw, onNearEnd }: GridProps<Item>): VNode {
  const grid = useRef<HTMLUListElement>(null);
  const [shown, setShown] = useState(FIRST_WINDOW);
  function measure(): void {
    const now = grid.current ? windowOn(grid.current) : FIRST_WINDOW;
    setShown((before) => (JSON.stringify(now) === JSON.stringify(before) ? before : now));
  }
  useLayoutEffect(measure, [items]);
  useLayoutEffect(() => {
    const left = new AbortController();
    for (const event of ['scroll', 'resize'])
      addEventListener(event, measure, { signal: left.signal });
    return () => left.abort();
  }, []);

  const { columns, rowHeight } = shown;
  const rows = Math.ceil(items.length / columns);
  const [firstRow, endRow] = [Math.min(shown.firstRow, rows - 1), Math.min(shown.endRow, rows)];
  useEffect(() => {
    if (endRow === rows) onNearEnd();
  });

  const start = firstRow * columns;
  const padding = `${firstRow * rowHeight}px 0 ${(rows - endRow) * rowHeight}px`;
  return (
    <ul ref={grid} class="cards" style={{ padding }}>
      {items.slice(start, endRow * columns).map((item, index) => draw(item, start + index))}
    </ul>
  );
}
