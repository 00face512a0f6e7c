local ok, problem = pcall(dofile, "spec/hosts/answers.lua")
if not ok then
  io.stderr:write(problem, "\n")
end
os.exit(ok and 0 or 1)
