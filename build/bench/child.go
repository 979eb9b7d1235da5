package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// childVariable makes the benchmark one measurement that needs a process to itself, because
// the heap of the others would change it. Its value is the case's name and the workshop's folder.
const childVariable = "TNX_BENCH_CHILD"

// inChild measures a case in a new process, and decodes the result.
func (w workshop) inChild(name string, result any) error {
	child, err := w.child(name)
	if err != nil {
		return err
	}
	return decodeOutput(child, result)
}

func (w workshop) child(name string) (*exec.Cmd, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	child := exec.Command(self)
	child.Env = append(os.Environ(), childVariable+"="+name+" "+w.dir)
	return child, nil
}

// serve is the other end of inChild.
func serve(request string) (err error) {
	name, dir, _ := strings.Cut(request, " ")
	w := workshop{dir: dir}
	var result any
	if mod, isGame := strings.CutPrefix(name, gamePrefix); isGame {
		result, err = w.playGame(mod, gameTicks)
	} else if work, isPaths := strings.CutPrefix(name, pathsPrefix); isPaths {
		result, err = w.playPaths(work)
	} else if strings.HasPrefix(name, bodiesPrefix) {
		result, err = w.playBodies(name)
	} else {
		result, err = w.measureMemory(memoryCaseNamed(name))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return json.NewEncoder(os.Stdout).Encode(result)
}

// decodeOutput runs a command that prints one JSON value.
func decodeOutput(command *exec.Cmd, result any) error {
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return err
	}
	return json.Unmarshal(output, result)
}
