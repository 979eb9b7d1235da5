package diag

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// listable is the most choices that a hint spells out.
const listable = 24

// Nearest returns the choice that name most plausibly misspells, or "".
// Differences of case are free, and the first of equally near choices wins.
func Nearest(name string, choices []string) string {
	name = strings.ToLower(name)
	best, bestDistance := "", min(len(name)/3+1, len(name)/2, 3)+1
	for _, choice := range choices {
		if d := distance(name, strings.ToLower(choice)); d < bestDistance {
			best, bestDistance = choice, d
		}
	}
	return best
}

// Suggest returns a hint for an unknown name: its nearest spelling, or else the
// choices themselves when they are few.
func Suggest(name string, choices []string) string {
	if near := Nearest(name, choices); near != "" {
		return fmt.Sprintf("did you mean %q?", near)
	}
	if len(choices) == 0 || len(choices) > listable {
		return ""
	}
	return "expected one of: " + strings.Join(choices, ", ")
}

func distance(a, b string) int {
	if gap := max(len(a)-len(b), len(b)-len(a)); gap > 8 {
		return gap // Too far to matter, and spares a quadratic cost on a huge name.
	}
	return levenshtein.ComputeDistance(a, b)
}
