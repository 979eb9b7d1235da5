package main

import (
	"fmt"
	"strings"
	"time"
)

// A table is rows of cells, the first of them a heading.
type table [][]string

func newTable(heading ...string) *table { return &table{heading} }

func (t *table) add(cells ...string) { *t = append(*t, cells) }

// String returns Markdown after a blank line, or nothing if there is only the heading.
func (t *table) String() string {
	if len(*t) == 1 {
		return ""
	}
	text := "\n"
	for i, row := range *t {
		text += "| " + strings.Join(row, " | ") + " |\n"
		if i == 0 {
			text += strings.Repeat("|---", len(row)) + "|\n"
		}
	}
	return text
}

func figure(v float64) string {
	if v >= 100 {
		return fmt.Sprintf("%.0f", v)
	}
	return fmt.Sprintf("%.3g", v)
}

func milliseconds(d time.Duration) string { return figure(d.Seconds() * 1e3) }
