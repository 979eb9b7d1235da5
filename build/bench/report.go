package main

import (
	"fmt"
	"runtime"
	"strings"
)

// report returns Markdown, as the performance page has it.
func report(f field, comparisons []comparison) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s %s/%s, %d cores\n\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	b.WriteString("| Contestant | ns per entity per tick | Middle half of rounds |\n|---|--:|--:|\n")
	for _, c := range f {
		if c.skipped != nil {
			fmt.Fprintf(&b, "| %s | %v | |\n", c.name, c.skipped)
		} else {
			fmt.Fprintf(&b, "| %s | %s |\n", c.name, spread(c.turns))
		}
	}
	b.WriteString("\n| Case | Against | Times as fast | Middle half of rounds | Target |\n|---|---|--:|--:|---|\n")
	for _, c := range comparisons {
		switch {
		case c.peer == nil:
		case c.peer.skipped != nil:
			fmt.Fprintf(&b, "| %s | %s | skipped | | |\n", c.name, c.peer.name)
		default:
			ratios := make([]float64, len(c.subject.turns))
			for round, turn := range c.subject.turns {
				ratios[round] = c.peer.turns[round] / turn
			}
			fmt.Fprintf(&b, "| %s | %s | %s | %s |\n", c.name, c.peer.name, spread(ratios), c.verdict(quantile(ratios, 0.5)))
		}
	}
	return b.String()
}

func spread(values []float64) string {
	return fmt.Sprintf("%s | %s to %s", figure(quantile(values, 0.5)), figure(quantile(values, 0.25)), figure(quantile(values, 0.75)))
}

func figure(v float64) string {
	if v >= 100 {
		return fmt.Sprintf("%.0f", v)
	}
	return fmt.Sprintf("%.3g", v)
}

func (c comparison) verdict(ratio float64) string {
	if c.target == 0 {
		return "none"
	}
	return verdict(figure(c.target), ratio >= c.target)
}

func verdict(target string, met bool) string {
	if met {
		return target + ", met"
	}
	return target + ", **missed**"
}
