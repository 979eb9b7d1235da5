package load

import (
	"cmp"

	"github.com/tnxrun/tnx/framework/diag"
)

// A quota bounds one sort of thing in a game, and with it the time and memory of loading.
type quota struct {
	what       string
	most, used int
	// hint may be empty.
	hint string
}

type quotas struct{ components, fields, types, systems, rows, matches, children quota }

func newQuotas() quotas {
	return quotas{
		components: quota{what: "components", most: 1 << 12},
		fields:     quota{what: "fields", most: 1 << 15},
		types:      quota{what: "entity types", most: 1 << 12},
		systems:    quota{what: "systems", most: 1 << 10},
		rows:       quota{what: "components, fields and enum values, summed over its entity types", most: 1 << 17},
		children:   quota{what: "declared children, summed over its entity types", most: 1 << 15},
		matches:    quota{what: "pairs of a system and an entity type that it runs on", most: 1 << 15},
	}
}

func (q *quota) spent() bool { return q.used > q.most }

// spend reports whether there is room for count more. The first refusal is an error.
func (l *loader) spend(q *quota, count int, pos diag.Pos) bool {
	if q.spent() {
		return false
	}
	q.used += count
	if q.spent() {
		l.Errorf(pos, "with this, the game has more than %d %s", q.most, q.what).
			WithHint(cmp.Or(q.hint, "use fewer definitions, and tell entities apart by the values that they spawn with"))
	}
	return !q.spent()
}
