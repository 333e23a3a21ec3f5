// Command adapter connects the library to the harness: one JSON request per line in, one reply per line out.
// Stdout is for replies, so log with package log.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"math"
	"os"
	"strconv"
)

// To add an operation, write its function in evaluation.go and give it a line here.
var operations = map[string]func(args) (any, error){
	"shuffle":  func(a args) (any, error) { return Shuffle(a.integer("n"), a.seed()) },
	"k_fold":   func(a args) (any, error) { return KFold(a.integer("n"), a.integer("k"), a.seed()) },
	"accuracy": func(a args) (any, error) { return score(Accuracy(a.labels("actual"), a.labels("predicted"))) },
	"mse":      func(a args) (any, error) { return score(MSE(a.numbers("actual"), a.numbers("predicted"))) },
}

type request struct {
	ID   int64  `json:"id"`
	Op   string `json:"op"`
	Args args   `json:"args"`
}

func main() {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var r request
		if err := in.Decode(&r); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		if err := out.Encode(answer(r)); err != nil {
			log.Fatal(err)
		}
	}
}

func answer(r request) map[string]any {
	result, err := run(r)
	switch {
	case err == nil:
		return map[string]any{"id": r.ID, "result": result}
	case errors.Is(err, ErrInvalid):
		return map[string]any{"id": r.ID, "rejected": err.Error()}
	default:
		return map[string]any{"id": r.ID, "error": err.Error()}
	}
}

func run(r request) (result json.RawMessage, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("panic: %v", fault)
		}
	}()
	if r.Op == "hello" {
		return json.Marshal(hello())
	}
	value, err := operations[r.Op](r.Args)
	if err != nil {
		return nil, err
	}
	return json.Marshal(value)
}

func hello() map[string]any {
	var names []string
	for name := range operations {
		names = append(names, name)
	}
	return map[string]any{"protocol": 1, "name": "go", "operations": names, "generators": []string{"java"}}
}

// args holds a request's arguments. Its methods panic on one that is missing or of another type.
type args map[string]json.RawMessage

func get[T any](a args, name string) (value T) {
	if err := json.Unmarshal(a[name], &value); err != nil {
		panic(fmt.Errorf("argument %s: %w", name, err))
	}
	return value
}

func (a args) integer(name string) int { return get[int](a, name) }

func (a args) labels(name string) []string { return get[[]string](a, name) }

func (a args) seed() int64 { return must(strconv.ParseInt(get[string](a, "seed"), 10, 64)) }

// numbers also reads "NaN", "Infinity" and "-Infinity", which JSON can only carry as strings.
func (a args) numbers(name string) (values []float64) {
	for _, item := range get[[]any](a, name) {
		if text, ok := item.(string); ok {
			item = must(strconv.ParseFloat(text, 64))
		}
		values = append(values, item.(float64))
	}
	return values
}

// score spells a result that is not finite as a string.
func score(value float64, err error) (any, error) {
	switch {
	case math.IsNaN(value):
		return "NaN", err
	case math.IsInf(value, 1):
		return "Infinity", err
	case math.IsInf(value, -1):
		return "-Infinity", err
	default:
		return value, err
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
