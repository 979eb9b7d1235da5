// Bench measures tnx against its peers, and prints tables in Markdown.
//
// Each case has a name, such as game/towers. The flag -list prints them, and -only picks some.
// A shared machine's speed changes from one second to the next, so whatever is compared
// takes turns: a few whole runs for a game, and many short turns for a comparison.
package main

import (
	"embed"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"regexp"
	"runtime"
	"slices"
)

//go:embed mods peers
var files embed.FS

type options struct {
	only, entt   string
	rounds, runs int
	list         bool
}

func main() {
	log.SetFlags(0)
	var o options
	flag.StringVar(&o.only, "only", "", "run only the cases whose name matches this regular expression")
	flag.BoolVar(&o.list, "list", false, "print the names of the cases, and run none")
	flag.IntVar(&o.rounds, "rounds", 31, "turns that each contestant in a comparison takes")
	flag.IntVar(&o.runs, "runs", 3, "times that each game is run")
	flag.StringVar(&o.entt, "entt", os.Getenv("CONDA_PREFIX"), "prefix under which include/entt is installed, if it is not a standard one")
	flag.Parse()
	var err error
	if request := os.Getenv(childVariable); request != "" {
		err = serve(request)
	} else {
		err = run(os.Stdout, o)
	}
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

// A suite is cases that are measured in one way, and share a table.
type suite struct {
	names []string
	// measure is given some of the names. It may return a table as well as an error.
	measure func(names []string) (string, error)
}

func suites(w workshop, o options) []suite {
	return []suite{gameSuite(w, max(o.runs, 1)), versionSuite(w), comparisonSuite(w, max(o.rounds, 1)), bodiesSuite(w), memorySuite(w), loadSuite(w), mapSuite(w), pathsSuite(w, max(o.runs, 1)), netplaySuite()}
}

// run goes on after a suite that fails, since the others' figures stand.
func run(out io.Writer, o options) (err error) {
	filter, err := regexp.Compile("(?i)" + o.only)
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

	var chosen []suite
	for _, s := range suites(workshop{dir, o.entt}, o) {
		s.names = slices.DeleteFunc(s.names, func(name string) bool { return !filter.MatchString(name) })
		if len(s.names) > 0 {
			chosen = append(chosen, s)
		}
	}
	if len(chosen) == 0 {
		return fmt.Errorf("no case matches %q: -list prints their names", o.only)
	}
	write := func(text string) {
		_, writeErr := io.WriteString(out, text)
		err = errors.Join(err, writeErr)
	}
	if o.list {
		for _, s := range chosen {
			for _, name := range s.names {
				write(name + "\n")
			}
		}
		return err
	}
	write(fmt.Sprintf("%s %s/%s, %d cores\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU()))
	for _, s := range chosen {
		table, failure := s.measure(s.names)
		err = errors.Join(err, failure)
		write(table)
	}
	return err
}
