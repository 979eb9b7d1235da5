package state_test

import (
	"fmt"
	"log"

	"github.com/tnxrun/tnx/framework/state"
)

// A purchase is tried, and taken back.
func ExampleJournal_Undo() {
	var journal state.Journal
	purse, gold := journal.NewTable(), state.String("gold")
	purse.Set(gold, state.Number(30))

	before := journal.Mark()
	purse.Set(gold, state.Number(purse.Get(gold).Number()-50))
	fmt.Println(purse.Get(gold).Number())
	journal.Undo(before)
	fmt.Println(purse.Get(gold).Number())
	// Output:
	// -20
	// 30
}

// Unlike a Go map, a table is walked in the same order on every machine.
func ExampleTable_All() {
	stock := new(state.Journal).NewTable()
	for i, name := range []string{"wood", "clay", "stone"} {
		stock.Set(state.String(name), state.Number(float64(i+1)))
	}
	for name, count := range stock.All() {
		fmt.Println(name.Text(), count.Number())
	}
	// Output:
	// clay 2
	// stone 3
	// wood 1
}

// A table is sent as bytes, and rebuilt in another journal.
func ExampleTable_AppendCanonical() {
	var sender, receiver state.Journal
	squares := sender.NewList(3, func(i int) state.Value { return state.Number(float64(i * i)) })
	received, err := receiver.DecodeCanonical(squares.AppendCanonical(nil))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(received.Len(), received.Get(state.Number(3)).Number())
	// Output: 3 4
}
