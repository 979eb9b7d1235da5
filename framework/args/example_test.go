package args_test

import (
	"fmt"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
)

// gust is the Run of a function that scripts call as tnx.gust(3, { gusts = 2, dir = { x = 1 } }).
func gust(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(c.Arg(1), "tnx.gust(3, { gusts = 2 })", "gusts", "dir")
	speed, gusts, dir := o.Finite("the speed", c.Arg(0)), o.Whole("gusts", 1, 1, 10), o.Vector("dir")
	if err := o.Err(); err != nil {
		return state.Value{}, err
	}
	return state.String(fmt.Sprint(gusts, " at ", speed, " along ", dir)), nil
}

func ExampleReadOptions() {
	var journal state.Journal
	call := func(key string, value state.Value) {
		options := journal.NewTable()
		options.Set(state.String(key), value)
		result, err := gust(framework.Call{Args: []state.Value{state.Number(3), options.Value()}})
		if err != nil {
			fmt.Printf("%s (%s)\n", diag.From(err).Message, diag.From(err).Hint)
			return
		}
		fmt.Println(result.Text())
	}
	call("dir", args.Vector(&journal, 0, 1).Value())
	call("gusts", state.Number(11))
	call("gust", state.Number(2))
	// Output:
	// 1 at 3 along [0 1 0]
	// gusts must be from 1 to 10, not 11 (for example: tnx.gust(3, { gusts = 2 }))
	// there is no option "gust" (did you mean "gusts"?)
}
