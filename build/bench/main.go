// Bench measures tnx against its peers.
//
// A shared machine's speed changes from one second to the next, so the contestants
// take short turns, round after round, and a ratio is the median of the ratios
// within each round. Before any is timed, each one's result is checked against a
// plain Go loop.
package main

import (
	"embed"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"slices"
)

//go:embed mods peers
var files embed.FS

func main() {
	log.SetFlags(0)
	rounds := flag.Int("rounds", 41, "turns that each contestant takes")
	only := flag.String("only", "", "run only the comparisons whose name matches this regular expression")
	entt := flag.String("entt", os.Getenv("CONDA_PREFIX"), "prefix under which include/entt is installed, if it is not a standard one")
	flag.Parse()
	var err error
	if request := os.Getenv(childVariable); request != "" {
		err = measureMemory(request)
	} else {
		err = run(max(*rounds, 1), *only, *entt)
	}
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(rounds int, only, entt string) (err error) {
	filter, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "tnx-bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if err := os.CopyFS(dir, files); err != nil {
		return err
	}

	var field field
	defer func() { err = errors.Join(err, field.close()) }()
	w := workshop{dir, entt}
	var chosen []comparison
	for _, c := range slices.Concat(comparisons(w), physicsComparisons(w), renderComparisons(w)) {
		if filter.MatchString(c.name) {
			chosen = append(chosen, c)
			if err := field.enter(c.subject, c.peer); err != nil {
				return err
			}
		}
	}
	memory := filter.MatchString("Memory")
	if len(chosen) == 0 && !memory {
		return fmt.Errorf("no comparison matches %q", only)
	}
	if err := field.race(rounds); err != nil {
		return err
	}
	fmt.Print(report(field, chosen))
	if !memory {
		return nil
	}
	text, err := memoryReport(workshop{dir: dir})
	fmt.Print(text)
	return err
}
