// Package paths finds ways across a grid: the cheapest path between two cells (A*), the way to a
// goal from every cell (a flow field, by Dijkstra's algorithm), and lines of sight.
//
// Nothing lasts from one search to the next. A search reads its [Grid] a few cells at a time, as it
// reaches them, so a short one on a large grid is quick and no cache can go stale. What a script gets
// is plain tables, which it keeps in its own state: they roll back and save as any others do.
//
// Costs are whole numbers, so equal paths tie exactly, and every machine breaks the tie in the same way.
package paths
