package cli

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tnxrun/tnx/framework/diag"
)

// A table is rows of text in aligned columns, the first of them a heading.
type table [][]string

func newTable(heading ...string) *table { return &table{heading} }

func (t *table) add(cells ...string) {
	for i, cell := range cells {
		cells[i] = diag.Printable(cell)
	}
	*t = append(*t, cells)
}

// text starts with a blank line. A table with only its heading has no text.
func (t *table) text() string {
	if len(*t) == 1 {
		return ""
	}
	widths := make([]int, len((*t)[0]))
	for _, row := range *t {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	var b strings.Builder
	for _, row := range *t {
		line := ""
		for i, cell := range row {
			line += fmt.Sprintf("%-*s  ", widths[i], cell)
		}
		b.WriteString("\n" + strings.TrimRight(line, " "))
	}
	return b.String() + "\n"
}

func thousands(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// scaled writes a quantity in the largest of its units, each 1000 times the last, that leaves it above 1.
func scaled(v float64, units ...string) string {
	if v < 1000 {
		return fmt.Sprintf("%.0f %s", v, units[0])
	}
	for ; v >= 1000 && len(units) > 1; units = units[1:] {
		v /= 1000
	}
	return fmt.Sprintf("%.1f %s", v, units[0])
}

func duration(d time.Duration) string { return scaled(float64(d), "ns", "µs", "ms", "s") }
func size(bytes int) string           { return scaled(float64(bytes), "B", "kB", "MB", "GB", "TB") }
func percent(share float64) string    { return fmt.Sprintf("%.1f%%", 100*share) }
