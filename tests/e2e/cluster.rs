//! A real control plane on the loopback interface. It has no kubelet, so pods stay Pending.

use std::net::TcpListener;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use crate::support::{Directory, Ran, Value, command, execute, objects};

pub struct Cluster {
    /// In the order in which they were started.
    processes: Vec<Child>,
    directory: Directory,
}

impl Cluster {
    pub fn start() -> Self {
        let mut cluster = Self { processes: Vec::new(), directory: Directory::with(&[]) };
        let listeners = [(); 3].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [client, peer, api] = listeners.map(|listener| listener.local_addr().unwrap().port());
        let token = cluster
            .directory
            .sh("openssl genrsa -out sa.key 2048 2>/dev/null; openssl rand -hex 16")
            .ok();
        let token = token.trim();
        cluster.directory.write("tokens.csv", &format!("{token},admin,admin,system:masters\n"));
        cluster.directory.write(
            "kubeconfig",
            &format!(
                "apiVersion: v1\nkind: Config\ncurrent-context: test\n\
                 clusters: [{{name: test, cluster: {{server: 'https://127.0.0.1:{api}', certificate-authority: certs/apiserver.crt}}}}]\n\
                 users: [{{name: test, user: {{token: '{token}'}}}}]\n\
                 contexts: [{{name: test, context: {{cluster: test, user: test, namespace: default}}}}]\n"
            ),
        );

        let (client, peer) =
            (format!("http://127.0.0.1:{client}"), format!("http://127.0.0.1:{peer}"));
        cluster.spawn(&format!(
            "etcd --data-dir etcd --listen-client-urls {client} --advertise-client-urls {client} \
             --listen-peer-urls {peer} --initial-advertise-peer-urls {peer} --initial-cluster default={peer}"
        ));
        cluster.spawn(&format!(
            "kube-apiserver --etcd-servers={client} --bind-address=127.0.0.1 --advertise-address=127.0.0.1 \
             --secure-port={api} --endpoint-reconciler-type=none --cert-dir=certs --token-auth-file=tokens.csv \
             --authorization-mode=RBAC --service-cluster-ip-range=10.0.0.0/24 \
             --service-account-issuer=https://127.0.0.1:{api} --service-account-key-file=sa.key \
             --service-account-signing-key-file=sa.key --disable-admission-plugins=ServiceAccount"
        ));
        wait_until("the API server is ready", || {
            cluster.kubectl("get namespace default", "").status == 0
                && cluster.kubectl("get --raw /readyz", "").status == 0
        });
        cluster.spawn(
            "kube-controller-manager --kubeconfig=kubeconfig --secure-port=0 --leader-elect=false \
             --kube-api-qps=1000 --kube-api-burst=1000 \
             --controllers=deployment-controller,replicaset-controller,garbage-collector-controller",
        );
        cluster
    }

    /// With the controllers of StatefulSets and DaemonSets too.
    pub fn with_all_workloads() -> Self {
        let mut cluster = Self::start();
        cluster.spawn(
            "kube-controller-manager --kubeconfig=kubeconfig --secure-port=0 --leader-elect=false \
             --controllers=statefulset-controller,daemonset-controller",
        );
        cluster
    }

    fn spawn(&mut self, line: &str) {
        let mut words = line.split_whitespace();
        let mut process = command(words.next().unwrap());
        process
            .args(words)
            .current_dir(self.directory.path())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        self.processes.push(process.spawn().unwrap_or_else(|error| panic!("{line}: {error}")));
    }

    /// `arguments` are split at spaces.
    pub fn kubectl(&self, arguments: &str, stdin: &str) -> Ran {
        let mut kubectl = command("kubectl");
        kubectl
            .args(["--kubeconfig", "kubeconfig", "--cache-dir", "cache"])
            .args(arguments.split_whitespace());
        execute(kubectl.current_dir(self.directory.path()), stdin)
    }

    #[track_caller]
    pub fn apply(&self, manifests: &str) {
        self.kubectl("apply -f -", manifests).ok();
    }

    /// The objects that `kubectl get` lists.
    #[track_caller]
    pub fn get(&self, what: &str) -> Vec<Value> {
        objects(&self.kubectl(&format!("get {what} -o json"), "").ok())
    }

    /// For each ReplicaSet, its Deployment's name, sorted. Waits for the controller first.
    pub fn replica_set_owners(&self) -> Vec<String> {
        let is_observed = |deployment: &Value| {
            deployment["status"]["observedGeneration"] == deployment["metadata"]["generation"]
        };
        wait_until("each Deployment is observed", || {
            self.get("deployments -A").iter().all(is_observed)
        });
        let owner =
            |set: &Value| Some(set["metadata"]["ownerReferences"][0]["name"].as_str()?.to_owned());
        let mut owners: Vec<String> = self.get("replicasets -A").iter().filter_map(owner).collect();
        owners.sort();
        owners
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        for process in self.processes.iter_mut().rev() {
            process.kill().and_then(|()| process.wait()).ok();
        }
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(300);
    while !holds() {
        assert!(Instant::now() < deadline, "timed out waiting until {what}");
        std::thread::sleep(Duration::from_millis(300));
    }
}
