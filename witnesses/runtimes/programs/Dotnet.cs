// Answers the requests of record.py with System.Random, whose own Shuffle runs upwards.
using System;
using System.Linq;

Console.WriteLine($".NET {Environment.Version}");
while (Console.ReadLine() is string line)
{
    var request = line.Split(' ');
    var random = new Random(int.Parse(request[1]));
    var numbers = request.Skip(2).Select(int.Parse).ToArray();
    int[] result;
    if (request[0] == "draws")
    {
        result = numbers.Select(bound => random.Next(bound)).ToArray();
    }
    else
    {
        result = Enumerable.Range(0, numbers[0]).ToArray();
        for (var i = result.Length - 1; i > 0; i--)
        {
            var j = random.Next(i + 1);
            (result[i], result[j]) = (result[j], result[i]);
        }
    }
    Console.WriteLine($"[{string.Join(",", result)}]");
}
