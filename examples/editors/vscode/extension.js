const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const [command, ...args] = workspace.getConfiguration("lanefold").get("command");
  const documentSelector = [{ language: "lanefold" }];
  client = new LanguageClient("lanefold", { command, args }, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
