package cli

import (
	"fmt"
	"strings"
)

type checkResult struct {
	outcome
	Mods []string `json:"mods"`
}

func (r *runner) check(mods []string) error {
	r.thorough = true
	return r.withWorld(mods, func(w world) (result, error) {
		res := &checkResult{}
		for _, m := range w.Game().Mods {
			res.Mods = append(res.Mods, m.Name)
		}
		return res, nil
	})
}

func (res *checkResult) text() string {
	text := "ok: " + strings.Join(res.Mods, ", ")
	if n := len(res.Diagnostics); n > 0 {
		text += ", with " + plural(n, "warning")
	}
	return text + "\n"
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%s %ss", thousands(n), noun)
}
