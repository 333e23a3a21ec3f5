// Answers the requests of record.py with math/rand, whose own Shuffle does not draw with Intn.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math/rand"
	"os"
	"runtime"
	"strconv"
	"strings"
)

func number(text string) int64 {
	value, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	fmt.Println("Go", strings.TrimPrefix(runtime.Version(), "go"))
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		request := strings.Fields(input.Text())
		random := rand.New(rand.NewSource(number(request[1])))
		result := []uint64{}
		switch request[0] {
		case "draws":
			for _, bound := range request[2:] {
				result = append(result, uint64(random.Intn(int(number(bound)))))
			}
		case "shuffle":
			for i := range number(request[2]) {
				result = append(result, uint64(i))
			}
			for i := len(result) - 1; i > 0; i-- {
				j := random.Intn(i + 1)
				result[i], result[j] = result[j], result[i]
			}
		case "words":
			for range number(request[2]) {
				result = append(result, random.Uint64())
			}
		}
		json.NewEncoder(os.Stdout).Encode(result)
	}
}
